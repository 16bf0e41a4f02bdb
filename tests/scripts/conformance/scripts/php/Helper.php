<?php

declare(strict_types=1);

final class Helper
{
    public static function twice(int $number): int
    {
        return $number * 2; // the factor
    }

    public static function fail(): never
    {
        throw new RuntimeException('as planned'); // the fault
    }
}
