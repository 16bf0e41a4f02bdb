<?php

declare(strict_types=1);

namespace Orrery;

use Orrery\Internal\Vector;

use function Orrery\Internal\single;

/** Three 32-bit floats. */
final readonly class Vec3 extends Vector
{
    public float $x;
    public float $y;
    public float $z;

    public function __construct(float $x = 0, float $y = 0, float $z = 0)
    {
        $this->x = single($x);
        $this->y = single($y);
        $this->z = single($z);
    }

    public function toArray(): array
    {
        return [$this->x, $this->y, $this->z];
    }

    public function cross(self $other): self
    {
        return new self(
            single($this->y * $other->z) - single($this->z * $other->y),
            single($this->z * $other->x) - single($this->x * $other->z),
            single($this->x * $other->y) - single($this->y * $other->x),
        );
    }
}
