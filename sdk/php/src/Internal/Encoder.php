<?php

declare(strict_types=1);

namespace Orrery\Internal;

use Orrery\{Asset, Bytes, Color, Entity, Map, Matrix, Quat, UInt64, Vec2, Vec3, Vec4};

use function is_array;
use function is_bool;
use function is_float;
use function is_int;
use function is_string;
use function pack;
use function strlen;

/** Writes values as the bridge takes them. */
final class Encoder
{
    /** More than the engine takes, so this only stops a value that holds itself. */
    private const int DEEPEST = 100;
    private const array FLOATS = [
        Vec2::class => Tag::VEC2,
        Vec3::class => Tag::VEC3,
        Vec4::class => Tag::VEC4,
        Quat::class => Tag::QUAT,
        Color::class => Tag::COLOR,
        Matrix::class => Tag::MATRIX,
    ];

    /** An empty array is a map here, since the engine takes that for an empty list too. */
    public static function argument(mixed $value): string
    {
        try {
            return self::write($value, Tag::MAP, 0);
        } catch (NestedError $error) {
            throw $error->within('an argument');
        }
    }

    /**
     * An empty array inside it is a list. An error calls the whole `$name`.
     *
     * @param array<string, mixed> $values
     */
    public static function map(array $values, string $name): string
    {
        try {
            return self::container(Tag::MAP, $values, Tag::LIST, 0);
        } catch (NestedError $error) {
            throw $error->within($name);
        }
    }

    private static function write(mixed $value, int $empty, int $depth): string
    {
        return match (true) {
            is_string($value) => pack('CV', Tag::STRING, strlen($value)) . $value,
            is_float($value) => pack('Ce', Tag::FLOAT, $value),
            is_int($value) => pack('CP', Tag::INTEGER, $value),
            $value instanceof Entity => pack('CP', Tag::ENTITY, $value->checkedHandle()),
            $value instanceof Floats => pack('Cg*', self::FLOATS[$value::class], ...$value->toArray()),
            $value === null => chr(Tag::NULL),
            is_bool($value) => chr($value ? Tag::TRUE : Tag::FALSE),
            $value === [] => pack('CV', $empty, 0),
            is_array($value) => self::container(array_is_list($value) ? Tag::LIST : Tag::MAP, $value, $empty, $depth),
            $value instanceof Map => self::container(Tag::MAP, $value, $empty, $depth),
            $value instanceof Record => self::container(Tag::MAP, $value->toArray(), $empty, $depth),
            $value instanceof \BackedEnum => self::write($value->value, $empty, $depth),
            $value instanceof Asset => pack('CV', Tag::ASSET, strlen($value->path)) . $value->path,
            $value instanceof Bytes => pack('CV', Tag::BYTES, strlen($value->data)) . $value->data,
            $value instanceof UInt64 => pack('CP', $value->bits < 0 ? Tag::UNSIGNED : Tag::INTEGER, $value->bits),
            default => throw new NestedError(
                ' is of the type ' . get_debug_type($value) . ', which the engine cannot hold',
                'Use numbers, strings, vectors, entities, backed enums and arrays.',
            ),
        };
    }

    private static function container(int $tag, array|Map $items, int $empty, int $depth): string
    {
        if ($depth === self::DEEPEST) {
            throw new NestedError(' is nested too deep', 'Look for an array or a Map that holds itself.');
        }
        $bytes = pack('CV', $tag, count($items));
        foreach ($items as $key => $item) {
            try {
                $bytes .= $tag === Tag::MAP ? self::write($key, $empty, $depth + 1) : '';
                $bytes .= self::write($item, $empty, $depth + 1);
            } catch (NestedError $error) {
                throw $error->below($key);
            }
        }
        return $bytes;
    }
}
