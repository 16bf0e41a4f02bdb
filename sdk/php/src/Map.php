<?php

declare(strict_types=1);

namespace Orrery;

/**
 * A map whose keys may be entities, floats or booleans, which an array's cannot.
 *
 * @template Key of Entity|string|int|float|bool
 * @template Value
 * @implements \ArrayAccess<Key, Value>
 * @implements \IteratorAggregate<Key, Value>
 */
final class Map implements \ArrayAccess, \Countable, \IteratorAggregate
{
    /** @var array<string, array{Key, Value}> */
    private array $entries = [];

    /** @param iterable<Key, Value> $entries */
    public function __construct(iterable $entries = [])
    {
        foreach ($entries as $key => $value) {
            $this[$key] = $value;
        }
    }

    public function offsetExists(mixed $offset): bool
    {
        return isset($this->entries[self::slot($offset)]);
    }

    /** @return ?Value */
    public function offsetGet(mixed $offset): mixed
    {
        return $this->entries[self::slot($offset)][1] ?? null;
    }

    public function offsetSet(mixed $offset, mixed $value): void
    {
        $this->entries[self::slot($offset)] = [$offset, $value];
    }

    public function offsetUnset(mixed $offset): void
    {
        unset($this->entries[self::slot($offset)]);
    }

    public function count(): int
    {
        return count($this->entries);
    }

    public function getIterator(): \Generator
    {
        foreach ($this->entries as [$key, $value]) {
            yield $key => $value;
        }
    }

    private static function slot(mixed $key): string
    {
        return match (true) {
            $key instanceof Entity => "e$key->handle",
            is_scalar($key) => serialize($key),
            default => throw new EngineError(
                'a key cannot be ' . get_debug_type($key),
                'Use strings, numbers or entities for keys.',
            ),
        };
    }
}
