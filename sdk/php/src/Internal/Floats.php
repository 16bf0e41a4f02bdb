<?php

declare(strict_types=1);

namespace Orrery\Internal;

/** A fixed number of 32-bit floats, which cannot be changed. */
abstract readonly class Floats implements \Stringable
{
    /** @return list<float> */
    abstract public function toArray(): array;

    public function __toString(): string
    {
        $parts = array_map(static fn(float $part): string => sprintf('%.7g', $part), $this->toArray());
        return substr(static::class, strlen('Orrery\\')) . '(' . implode(', ', $parts) . ')';
    }
}
