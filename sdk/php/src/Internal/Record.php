<?php

declare(strict_types=1);

namespace Orrery\Internal;

use Orrery\{Component, EngineError, Entity};

/**
 * What the generated components, events and records are made of: named values. One that a script
 * makes has only those that it was given. No field's name starts with an underscore.
 */
abstract class Record
{
    /** @internal */
    public const string _NAME = '';
    /** @internal The key of each field, by its property. */
    public const array _FIELDS = [];

    /** If there is one, the values are in the world. */
    private ?Entity $_entity = null;
    /** @var array<string, mixed> */
    private array $_values = [];

    /** @param array<string, mixed> $values */
    public function __construct(array $values = [])
    {
        foreach ($values as $key => $value) {
            if ($value !== null) {
                $this->_values[$key] = $value;
            }
        }
    }

    /**
     * @internal
     * @param static|array<string, mixed> $values
     */
    public static function fromValues(self|array $values): static
    {
        if (!is_array($values)) {
            return $values;
        }
        $record = new static();
        $record->_values = $values;
        return $record;
    }

    /** @internal */
    public static function viewOf(Entity $entity): static
    {
        $view = new static();
        $view->_entity = $entity;
        return $view;
    }

    /**
     * @internal
     * @return class-string<Component>
     */
    public static function component(string $class): string
    {
        return is_subclass_of($class, Component::class) ? $class : throw new EngineError(
            "$class is no component",
            'Write it like Transform::class, below `use Orrery\Components\Transform;`.',
        );
    }

    /** @return array<string, mixed> Its fields, by the engine's names for them. */
    public function toArray(): array
    {
        return $this->_entity === null
            ? $this->_values
            : array_map($this->read(...), array_combine(static::_FIELDS, static::_FIELDS));
    }

    public function __get(string $name): never
    {
        $hint = Names::suggestion($name, array_keys(static::_FIELDS));
        throw new EngineError(static::_NAME . " has no field '$name'", $hint, 'unknown_field');
    }

    public function __set(string $name, mixed $value): void
    {
        $this->__get($name);
    }

    protected function read(string $key): mixed
    {
        if ($this->_entity !== null) {
            return Bridge::ask('field.get', $this->_entity, static::_NAME . ".$key");
        }
        return array_key_exists($key, $this->_values)
            ? $this->_values[$key]
            : throw new EngineError('this ' . static::_NAME . " was given no $key", "Read it from an entity's.");
    }

    protected function write(string $key, mixed $value): void
    {
        if ($this->_entity === null) {
            $this->_values[$key] = $value;
        } else {
            Bridge::ask('field.set', $this->_entity, static::_NAME . ".$key", $value);
        }
    }
}
