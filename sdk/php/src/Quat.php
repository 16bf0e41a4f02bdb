<?php

declare(strict_types=1);

namespace Orrery;

use Orrery\Internal\{Bridge, Floats};

use function Orrery\Internal\single;

/** A rotation. The engine does its arithmetic, so all languages get the same bits. */
final readonly class Quat extends Floats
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

    /** From angles in radians. */
    public static function euler(float $yaw, float $pitch = 0, float $roll = 0): self
    {
        return Bridge::ask('math.euler', $yaw, $pitch, $roll);
    }

    public static function axisAngle(Vec3 $axis, float $angle): self
    {
        return Bridge::ask('math.axis_angle', $axis, $angle);
    }

    public static function lookAlong(Vec3 $direction, ?Vec3 $up = null): self
    {
        return Bridge::ask('math.look_along', $direction, $up);
    }

    /** The other rotation, and then this one. */
    public function mul(self $other): self
    {
        return Bridge::ask('math.multiply', $this, $other);
    }

    public function rotate(Vec3 $vector): Vec3
    {
        return Bridge::ask('math.multiply', $this, $vector);
    }

    public function inverse(): self
    {
        return new self(-$this->x, -$this->y, -$this->z, $this->w);
    }

    /** Along the shortest arc. */
    public function lerp(self $other, float $fraction): self
    {
        return Bridge::ask('math.slerp', $this, $other, $fraction);
    }
}
