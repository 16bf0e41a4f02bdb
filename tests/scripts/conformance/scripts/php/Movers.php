<?php

declare(strict_types=1);

use Orrery\Components\{Frozen, Mover, Transform};
use Orrery\{Columns, Entity, Script};

final class Movers extends Script
{
    public const QUERY = [
        'write' => [Transform::POSITION, Mover::STEPS],
        'read' => [Mover::VELOCITY],
        'without' => [Frozen::class],
    ];

    public function __construct(public int $seen = 0, public Entity $last = new Entity()) {}

    public function system(float $dt, Columns $columns): void
    {
        $position = $columns->get(Transform::POSITION);
        foreach ($columns->get(Mover::VELOCITY) as $i => $speed) {
            $position[$i] += $speed * $dt;
        }
        $columns->set(Transform::POSITION, $position);
        $columns->set(Mover::STEPS, array_map(fn(int $steps): int => $steps + 1, $columns->get(Mover::STEPS)));
        $this->seen = $columns->count;
        if ($columns->count > 0) {
            $this->last = $columns->entity($columns->count - 1);
        }
    }
}
