<?php

declare(strict_types=1);

namespace Orrery;

use Orrery\Internal\{Bridge, Floats};

/** Three axes and an origin. The engine does its arithmetic. */
final readonly class Matrix extends Floats
{
    public function __construct(
        public Vec3 $x = new Vec3(1, 0, 0),
        public Vec3 $y = new Vec3(0, 1, 0),
        public Vec3 $z = new Vec3(0, 0, 1),
        public Vec3 $origin = new Vec3(),
    ) {}

    public static function fromParts(?Vec3 $position = null, ?Quat $rotation = null, ?Vec3 $scale = null): self
    {
        return Bridge::ask('math.matrix', $position, $rotation, $scale);
    }

    /** The other matrix, and then this one. */
    public function mul(self $other): self
    {
        return Bridge::ask('math.multiply', $this, $other);
    }

    /** Where it puts a point. */
    public function point(Vec3 $point): Vec3
    {
        return Bridge::ask('math.multiply', $this, $point);
    }

    public function inverse(): self
    {
        return Bridge::ask('math.inverse', $this);
    }

    public function toArray(): array
    {
        return [...$this->x->toArray(), ...$this->y->toArray(), ...$this->z->toArray(), ...$this->origin->toArray()];
    }
}
