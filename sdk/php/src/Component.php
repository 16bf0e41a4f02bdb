<?php

declare(strict_types=1);

namespace Orrery;

/** `$entity->get(Transform::class)` reads and writes the world. `new Transform()` is fields to add. */
abstract class Component extends Internal\Record {}
