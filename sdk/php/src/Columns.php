<?php

declare(strict_types=1);

namespace Orrery;

use function Orrery\Internal\{read_column, write_column};

/** Each field of a system's query as a flat list, in which a Vec3 takes three places. */
final class Columns
{
    private const array SCALARS = [
        'bool' => 0, 'int32' => 1, 'uint32' => 2, 'int64' => 3, 'uint64' => 4, 'float' => 5, 'double' => 6,
    ];

    /** @var array<string, array{string, string, int, bool, int}> */
    private array $columns;
    private bool $released = false;

    /**
     * @internal
     * @param int $count How many entities there are.
     * @param list<array{string, string, int, bool, int}> $columns
     */
    public function __construct(public readonly int $count, private readonly int $entities, array $columns)
    {
        $this->columns = array_column($columns, null, 0);
    }

    /**
     * A copy of a column, such as `Transform::POSITION`.
     *
     * @return list<float>|list<int>|list<bool>
     */
    public function get(string $field): array
    {
        [, $scalar, $width, , $address] = $this->column($field);
        return read_column($address, self::SCALARS[$scalar], $this->count * $width);
    }

    /**
     * Stores a whole column that the query has under 'write'.
     *
     * @param list<float>|list<int>|list<bool> $values
     */
    public function set(string $field, array $values): void
    {
        [, $scalar, $width, $writable, $address] = $this->column($field);
        if (!$writable) {
            throw new EngineError("the column $field is read-only", "Move it from 'read' to 'write' in QUERY.");
        }
        if (count($values) !== $this->count * $width) {
            throw new EngineError(
                sprintf('the column %s has %d places, and was given %d', $field, $this->count * $width, count($values)),
                'Give back the list that get() gave, with nothing added or removed.',
            );
        }
        $refused = write_column($address, self::SCALARS[$scalar], $values);
        if ($refused !== null) {
            $value = $values[$refused] ?? null;
            $shown = is_scalar($value) ? var_export($value, true) : get_debug_type($value);
            throw new EngineError("{$field}[$refused] cannot be $shown", "Each place holds one $scalar.");
        }
    }

    /** Whose row it is. They count from 0. */
    public function entity(int $row): Entity
    {
        $this->checkHeld();
        if ($row < 0 || $row >= $this->count) {
            throw new EngineError("there is no row $row", "There are $this->count, and they count from 0.");
        }
        return Entity::fromHandle(read_column($this->entities + 8 * $row, self::SCALARS['uint64'], 1)[0]);
    }

    /** @internal */
    public function release(): void
    {
        $this->released = true;
    }

    /** @return array{string, string, int, bool, int} */
    private function column(string $field): array
    {
        $this->checkHeld();
        return $this->columns[$field]
            ?? throw new EngineError("the query has no column $field", "Add it under 'read' or 'write' in QUERY.");
    }

    private function checkHeld(): void
    {
        if ($this->released) {
            throw new EngineError('these columns are from a callback that has returned', 'Do not keep them.');
        }
    }

    private function __clone() {}
}
