<?php

declare(strict_types=1);

use Orrery\Math;

/** What the sky and the basket agree on. Positions are from the foot of the board. */
final class Rules
{
    public const float HALF_WIDTH = 1.6;
    public const float TOP = 7.0;
    public const float REACH = 0.55;

    public static function inside(float $x): float
    {
        return Math::clamp($x, -self::HALF_WIDTH, self::HALF_WIDTH);
    }
}
