<?php

declare(strict_types=1);

namespace Orrery;

use function Orrery\Internal\scalar;

/**
 * Maths that gives the same bits on every machine, and in every script language. PHP's own
 * functions and `**` use the C library, whose last digits differ between machines.
 */
final class Math
{
    public const float PI = M_PI;

    public static function sin(float $x): float
    {
        return scalar(0, $x, 0.0);
    }

    public static function cos(float $x): float
    {
        return scalar(1, $x, 0.0);
    }

    public static function tan(float $x): float
    {
        return scalar(2, $x, 0.0);
    }

    public static function asin(float $x): float
    {
        return scalar(3, $x, 0.0);
    }

    public static function acos(float $x): float
    {
        return scalar(4, $x, 0.0);
    }

    public static function exp(float $x): float
    {
        return scalar(5, $x, 0.0);
    }

    public static function log(float $x): float
    {
        return scalar(6, $x, 0.0);
    }

    public static function atan2(float $y, float $x): float
    {
        return scalar(7, $y, $x);
    }

    public static function pow(float $base, float $exponent): float
    {
        return scalar(8, $base, $exponent);
    }

    public static function sqrt(float $x): float
    {
        return sqrt($x);
    }

    public static function clamp(float $x, float $low, float $high): float
    {
        return max($low, min($high, $x));
    }
}
