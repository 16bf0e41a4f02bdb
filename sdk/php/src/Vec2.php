<?php

declare(strict_types=1);

namespace Orrery;

use Orrery\Internal\Vector;

use function Orrery\Internal\single;

/** Two 32-bit floats. */
final readonly class Vec2 extends Vector
{
    public float $x;
    public float $y;

    public function __construct(float $x = 0, float $y = 0)
    {
        $this->x = single($x);
        $this->y = single($y);
    }

    public function toArray(): array
    {
        return [$this->x, $this->y];
    }
}
