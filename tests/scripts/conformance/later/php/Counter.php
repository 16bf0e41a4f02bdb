<?php

declare(strict_types=1);

use Orrery\Script;

final class Counter extends Script
{
    public const VERSION = 2;

    public int $total = 0;
    public int $origin = 0;

    public function migrate(int $version, array $old): void
    {
        $this->total = $old['count'] * 100;
        $this->origin = $version;
    }

    public function fixedUpdate(): void
    {
        $this->total++;
    }
}
