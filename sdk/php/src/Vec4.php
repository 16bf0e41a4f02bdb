<?php

declare(strict_types=1);

namespace Orrery;

use Orrery\Internal\Vector;

use function Orrery\Internal\single;

/** Four 32-bit floats. */
final readonly class Vec4 extends Vector
{
    public float $x;
    public float $y;
    public float $z;
    public float $w;

    public function __construct(float $x = 0, float $y = 0, float $z = 0, float $w = 1)
    {
        $this->x = single($x);
        $this->y = single($y);
        $this->z = single($z);
        $this->w = single($w);
    }

    public function toArray(): array
    {
        return [$this->x, $this->y, $this->z, $this->w];
    }
}
