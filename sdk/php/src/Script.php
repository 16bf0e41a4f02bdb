<?php

declare(strict_types=1);

namespace Orrery;

use Orrery\Internal\{Bridge, Names};

/**
 * A file has one class that extends this. Its properties are its state, and a new instance serves
 * each callback. It defines the callbacks that it needs, and may leave out their last parameters.
 *
 * @method void onCreate() Before the entity's first tick.
 * @method void fixedUpdate(float $dt) On every tick.
 * @method void system(float $dt, Columns $columns) On every tick, with all that matches QUERY.
 * @method void onEvents(list<Event> $events) With the events that concern this entity.
 * @method void onDestroy() Before the entity goes.
 * @method void update(float $dt) On every frame. It may draw, and cannot change the simulation.
 * @method void migrate(int $version, array<string, mixed> $old) With what an earlier version left.
 */
abstract class Script
{
    /** Raise it when state changes its form, and `migrate` is called. */
    public const VERSION = 1;

    /**
     * What `system` gets: lists of fields under 'read' and 'write', and of components under 'with'
     * and 'without'.
     *
     * @var ?array{read?: list<string>, write?: list<string>, with?: list<string>, without?: list<string>}
     */
    public const QUERY = null;

    /** The entity that has this script. */
    final public readonly Entity $entity;

    /** Calls a method of this script later: `$this->after(0.5, $this->vanish(...))`. */
    final public function after(float $seconds, \Closure $method, mixed $argument = null): void
    {
        $function = new \ReflectionFunction($method);
        if ($function->isAnonymous() || $function->getClosureThis() !== $this) {
            throw new EngineError(
                'after takes a method of this script',
                'Write it like $this->after(0.5, $this->vanish(...)). A closure cannot be saved.',
            );
        }
        Bridge::ask('script.after', $seconds, Names::snakeCase($function->name), $argument);
    }

    final public function __get(string $name): never
    {
        $known = array_column(new \ReflectionClass($this)->getProperties(), 'name');
        throw new EngineError(
            "\$this->$name is not declared",
            Names::suggestion($name, $known) ?: 'Declare it as a property with a type and a default, and it is state.',
        );
    }

    final public function __set(string $name, mixed $value): void
    {
        $this->__get($name);
    }
}
