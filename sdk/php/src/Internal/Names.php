<?php

declare(strict_types=1);

namespace Orrery\Internal;

/** How PHP's names are spelled in the engine. */
final class Names
{
    /** "ring_bell" of "ringBell". */
    public static function snakeCase(string $name): string
    {
        return strtolower(preg_replace('/(?<=[a-z0-9])(?=[A-Z])/', '_', $name));
    }

    /**
     * A hint at the nearest of the names, or nothing.
     *
     * @param list<string> $known
     */
    public static function suggestion(string $name, array $known): string
    {
        $distances = array_map(static fn(string $one): int => levenshtein($name, $one), $known);
        asort($distances);
        $nearest = array_key_first($distances);
        return $nearest !== null && $distances[$nearest] <= 2 ? "Did you mean '$known[$nearest]'?" : '';
    }
}
