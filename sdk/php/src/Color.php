<?php

declare(strict_types=1);

namespace Orrery;

use Orrery\Internal\Vector;

use function Orrery\Internal\single;

/** Red, green, blue and opacity, as 32-bit floats. */
final readonly class Color extends Vector
{
    public float $r;
    public float $g;
    public float $b;
    public float $a;

    public function __construct(float $r, float $g, float $b, float $a = 1)
    {
        $this->r = single($r);
        $this->g = single($g);
        $this->b = single($b);
        $this->a = single($a);
    }

    public function toArray(): array
    {
        return [$this->r, $this->g, $this->b, $this->a];
    }
}
