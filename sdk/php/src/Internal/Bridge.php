<?php

declare(strict_types=1);

namespace Orrery\Internal;

use Orrery\{Component, EngineError};

/** Asks the engine. The generated classes call nothing else. */
final class Bridge
{
    /** The number of the world that the callback is for. */
    public static int $world = 0;

    public static function ask(string $function, mixed ...$arguments): mixed
    {
        $request = pack('CVCV', Tag::LIST, count($arguments) + 1, Tag::STRING, strlen($function)) . $function;
        foreach ($arguments as $argument) {
            $request .= Encoder::argument($argument);
        }
        $answer = ask($request);
        $value = new Decoder($answer, 6)->read();
        return ord($answer[5]) === Tag::TRUE
            ? $value
            : throw new EngineError($value['message'], $value['hint'], $value['code']);
    }

    /**
     * @param array<string, mixed> $arguments
     * @return array<string, mixed>
     */
    public static function command(string $name, array $arguments): array
    {
        return self::ask('world.call', $name, array_filter($arguments, static fn(mixed $one): bool => $one !== null));
    }

    /** Makes an enumeration or a record of what the wire gives, inside any depth of lists. */
    public static function converted(string $class, int $depth, mixed $value): mixed
    {
        return match (true) {
            $value === null, $value instanceof $class => $value,
            $depth > 0 => array_map(static fn(mixed $item): mixed => self::converted($class, $depth - 1, $item), $value),
            is_subclass_of($class, Record::class) => $class::fromValues($value),
            default => $class::from($value),
        };
    }

    /**
     * @param ?array<Component|array<string, mixed>> $components
     * @return ?array<string, mixed>
     */
    public static function byName(?array $components): ?array
    {
        $named = $components === null ? null : [];
        foreach ($components ?? [] as $key => $component) {
            $named[$component instanceof Component ? $component::_NAME : self::name((string) $key)] = $component;
        }
        return $named;
    }

    /**
     * @param array<string> $components
     * @return list<string>
     */
    public static function names(array $components): array
    {
        return array_map(self::name(...), array_values($components));
    }

    /** Of a component's class. Any other text is a name already. */
    private static function name(string $component): string
    {
        return is_subclass_of($component, Component::class) ? $component::_NAME : $component;
    }
}
