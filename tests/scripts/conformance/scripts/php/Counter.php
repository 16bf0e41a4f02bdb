<?php

declare(strict_types=1);

use Orrery\Script;

final class Counter extends Script
{
    public int $count = 0;

    public function fixedUpdate(): void
    {
        $this->count += 1; // the step
    }
}
