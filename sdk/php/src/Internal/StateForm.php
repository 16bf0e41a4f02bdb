<?php

declare(strict_types=1);

namespace Orrery\Internal;

use Orrery\{Asset, Color, EngineError, Entity, Map, Quat, Script, UInt64, Vec2, Vec3, Vec4};

/** A script's state, between its properties and the engine's map. */
final class StateForm
{
    /** @var array<string, \ReflectionProperty> By their keys. */
    private array $properties = [];
    /** @var array<string, string> The one type of each, without its question mark, or "". */
    private array $types = [];
    /** As the wire has them, so that each use gets a copy. */
    private readonly string $defaults;

    /** @param \ReflectionClass<Script> $class */
    public function __construct(\ReflectionClass $class)
    {
        for ($owner = $class; $owner->name !== Script::class; $owner = $owner->getParentClass()) {
            foreach ($owner->getProperties() as $property) {
                if ($property->class === $owner->name && !$property->isVirtual() && !$property->isStatic()) {
                    $this->declare($owner, $property);
                }
            }
        }
        if ($class->getConstructor()?->getNumberOfRequiredParameters() > 0) {
            throw SourceError::at(
                $class->getConstructor(),
                'the constructor has a parameter with no default',
                'It runs once, with no arguments, to make the defaults of state.',
            );
        }
        $this->defaults = $this->encode($class->newInstance());
    }

    /** @return array<string, mixed> */
    public function defaults(): array
    {
        return new Decoder($this->defaults)->read();
    }

    /** @param array<string, mixed> $state The engine keeps the keys that are not declared. */
    public function fill(Script $script, array $state): void
    {
        foreach ($this->properties as $key => $property) {
            $value = array_key_exists($key, $state) ? $state[$key] : $this->defaults()[$key];
            if (get_debug_type($value) !== $this->types[$key]) {
                $value = self::converted($key, $property->getType(), $value);
            }
            $property->setRawValue($script, $value);
        }
    }

    public function encode(Script $script): string
    {
        $state = [];
        foreach ($this->properties as $key => $property) {
            $state[$key] = $property->isInitialized($script)
                ? $property->getRawValue($script)
                : throw new EngineError(
                    "\$this->$property->name has no value",
                    'Give it a default. For an object, write __construct(public Vec3 $home = new Vec3()).',
                );
        }
        return Encoder::map($state, 'state');
    }

    private function declare(\ReflectionClass $owner, \ReflectionProperty $property): void
    {
        $key = Names::snakeCase($property->name);
        $known = $this->properties[$key] ?? null;
        if ($known !== null && ($known->name !== $property->name || $property->isPrivate())) {
            throw SourceError::at($owner, "two properties would both be state.$key", "Rename \$$property->name.");
        }
        $type = $property->getType();
        $this->properties[$key] ??= $property;
        $this->types[$key] = $type instanceof \ReflectionNamedType ? $type->getName() : '';
    }

    /** Reflection would turn "3" into 3, so only what is chosen here gets through. */
    private static function converted(string $key, ?\ReflectionType $type, mixed $value): mixed
    {
        $choices = $type instanceof \ReflectionUnionType ? $type->getTypes() : [$type];
        $names = array_map(static fn(?\ReflectionType $one): string => ltrim((string) ($one ?? 'mixed'), '?'), $choices);
        foreach ($names as $name) {
            if ($name === 'mixed' || $name === get_debug_type($value) || $value instanceof $name) {
                return $value;
            }
        }
        if ($value === null && $type->allowsNull()) {
            return null;
        }
        foreach ($names as $name) {
            if (($made = self::make($name, $value)) !== null) {
                return $made;
            }
        }
        $found = is_scalar($value) ? substr(var_export($value, true), 0, 80) : get_debug_type($value);
        throw new EngineError(
            "state.$key must be $type, and is $found",
            "Correct it in the entity's Script.state, or change the property's type.",
        );
    }

    private static function make(string $type, mixed $value): mixed
    {
        try {
            return match (true) {
                $type === 'float' && is_int($value) => (float) $value,
                $type === 'int' && is_float($value) && abs($value) < 2 ** 63 && floor($value) === $value => (int) $value,
                $type === Entity::class && $value === null => new Entity(),
                $type === UInt64::class && is_int($value) && $value >= 0 => new UInt64($value),
                $type === Asset::class, $type === Map::class => new $type($value),
                in_array($type, [Vec2::class, Vec3::class, Vec4::class, Quat::class, Color::class], true)
                    => new $type(...$value),
                is_subclass_of($type, \BackedEnum::class) => $type::tryFrom($value),
                is_subclass_of($type, Record::class) => $type::fromValues($value),
                default => null,
            };
        } catch (\Error) {
            return null;
        }
    }
}
