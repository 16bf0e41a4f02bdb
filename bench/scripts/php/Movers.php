<?php

declare(strict_types=1);

use Orrery\Components\{Mover, Transform};
use Orrery\{Columns, Script};

final class Movers extends Script
{
    public const QUERY = ['write' => [Transform::POSITION], 'read' => [Mover::VELOCITY]];

    public function system(float $dt, Columns $columns): void
    {
        $position = $columns->get(Transform::POSITION);
        $velocity = $columns->get(Mover::VELOCITY);
        for ($i = 0, $end = 3 * $columns->count; $i < $end; $i++) {
            $position[$i] += $velocity[$i] * $dt;
        }
        $columns->set(Transform::POSITION, $position);
    }
}
