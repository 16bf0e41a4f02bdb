<?php

declare(strict_types=1);

namespace Orrery;

/** A file of the project, by its path from the root, such as "models/crate.glb". */
final readonly class Asset implements \Stringable
{
    public function __construct(public string $path = '') {}

    public function __toString(): string
    {
        return $this->path;
    }
}
