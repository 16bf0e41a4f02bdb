<?php

declare(strict_types=1);

namespace Orrery\Internal;

use Orrery\{Asset, Bytes, Color, Entity, Map, Matrix, Quat, UInt64, Vec2, Vec3, Vec4};

use function is_int;
use function is_string;
use function ord;
use function substr;
use function unpack;

/** Reads values as the bridge gives them, one after another. */
final class Decoder
{
    public function __construct(private readonly string $data, private int $at = 0) {}

    public function read(): mixed
    {
        return match (ord($this->data[$this->at++])) {
            Tag::STRING => $this->sized(),
            Tag::FLOAT => $this->take('e', 8)[1],
            Tag::INTEGER => $this->take('P', 8)[1],
            Tag::VEC3 => new Vec3(...$this->take('g3', 12)),
            Tag::ENTITY => Entity::fromHandle($this->take('P', 8)[1]),
            Tag::NULL => null,
            Tag::FALSE => false,
            Tag::TRUE => true,
            Tag::LIST => $this->items(),
            Tag::MAP => $this->entries(),
            Tag::VEC2 => new Vec2(...$this->take('g2', 8)),
            Tag::VEC4 => new Vec4(...$this->take('g4', 16)),
            Tag::QUAT => new Quat(...$this->take('g4', 16)),
            Tag::COLOR => new Color(...$this->take('g4', 16)),
            Tag::MATRIX => new Matrix(...array_map(
                static fn(array $axis): Vec3 => new Vec3(...$axis),
                array_chunk($this->take('g12', 48), 3),
            )),
            Tag::UNSIGNED => new UInt64($this->take('P', 8)[1]),
            Tag::BYTES => new Bytes($this->sized()),
            Tag::ASSET => new Asset($this->sized()),
        };
    }

    /** @return array<int, int|float> */
    private function take(string $format, int $size): array
    {
        $this->at += $size;
        return unpack($format, $this->data, $this->at - $size);
    }

    private function sized(): string
    {
        $length = unpack('V', $this->data, $this->at)[1];
        $this->at += 4 + $length;
        return substr($this->data, $this->at - $length, $length);
    }

    /** @return list<mixed> */
    private function items(): array
    {
        $items = [];
        for ($left = $this->take('V', 4)[1]; $left > 0; $left--) {
            $items[] = $this->read();
        }
        return $items;
    }

    /** An array, unless that cannot hold the keys. */
    private function entries(): array|Map
    {
        $entries = [];
        for ($left = $this->take('V', 4)[1]; $left > 0; $left--) {
            $key = $this->read();
            if (!is_string($key) && !is_int($key) && !$entries instanceof Map) {
                $entries = new Map($entries);
            }
            $entries[$key] = $this->read();
        }
        return $entries;
    }
}
