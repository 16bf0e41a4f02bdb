<?php

declare(strict_types=1);

use Orrery\Script;

const ARRAYS = new stdClass();

/** The loop of Movers.php with no engine in it, over PHP's own arrays. */
final class Bare extends Script
{
    private const int COUNT = 10_000;

    public int $nanoseconds = 0;

    public function fixedUpdate(float $dt): void
    {
        $arrays = ARRAYS;
        $position = $arrays->position ?? array_fill(0, 3 * self::COUNT, 0.0);
        $velocity = $arrays->velocity ??= array_fill(0, 3 * self::COUNT, 1.5);
        unset($arrays->position); // Or the loop's first write would copy it.
        $start = hrtime(true);
        for ($i = 0, $end = 3 * self::COUNT; $i < $end; $i++) {
            $position[$i] += $velocity[$i] * $dt;
        }
        $this->nanoseconds = hrtime(true) - $start;
        $arrays->position = $position;
    }
}
