<?php

declare(strict_types=1);

use Orrery\Script;

const KEPT = new ArrayObject(['ticks' => 0]);

final class Hoarder extends Script
{
    public int $count = 0;
    public string $name = '';

    public function fixedUpdate(): void
    {
        $kept = KEPT;
        $kept['ticks'] += 1;
        $kept['entity'] ??= $this->entity;
        $this->count = $kept['ticks'];
        $this->name = $kept['entity']->name;
    }
}
