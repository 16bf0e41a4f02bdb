<?php

declare(strict_types=1);

namespace Orrery\Internal;

use Orrery\{Columns, EngineError, Entity, Event, Script};

/** A script's class, once it has been checked, and how its callbacks are run. */
final class LoadedScript
{
    /** With what each is given. */
    private const array CALLBACKS = [
        'onCreate' => [],
        'fixedUpdate' => ['float $dt'],
        'system' => ['float $dt', 'Columns $columns'],
        'onEvents' => ['array $events'],
        'onDestroy' => [],
        'update' => ['float $dt'],
        'migrate' => ['int $version', 'array $old'],
    ];

    /** @var \ReflectionClass<Script> */
    private readonly \ReflectionClass $class;
    private readonly \ReflectionProperty $entity;
    private readonly StateForm $state;
    /** @var array<string, \ReflectionMethod> By the engine's names for them. */
    private array $methods = [];

    /** @param list<string> $classes Those that its file declares. */
    public function __construct(array $classes)
    {
        $this->class = self::scriptClass($classes);
        $this->entity = new \ReflectionProperty(Script::class, 'entity');
        $this->state = new StateForm($this->class);
        for ($owner = $this->class; $owner->name !== Script::class; $owner = $owner->getParentClass()) {
            foreach ($owner->getMethods() as $method) {
                if ($method->class === $owner->name && !str_starts_with($method->name, '__')) {
                    $this->check($method);
                    $this->methods[Names::snakeCase($method->name)] ??= $method;
                }
            }
        }
    }

    /** @return array<string, mixed> */
    public function describe(): array
    {
        $query = $this->class->getConstant('QUERY');
        foreach (['with', 'without'] as $part) {
            if (is_array($query) && is_array($query[$part] ?? null)) {
                $query[$part] = Bridge::names($query[$part]);
            }
        }
        return [
            'state' => $this->state->defaults() ?: null,
            'methods' => array_keys($this->methods),
            'version' => $this->class->getConstant('VERSION'),
            'query' => $query,
        ];
    }

    /**
     * Gives the state afterwards, for the wire.
     *
     * @param array<string, mixed> $state
     * @param list<mixed> $arguments
     */
    public function invoke(string $name, Entity $entity, array $state, array $arguments): string
    {
        $script = $this->class->newInstanceWithoutConstructor();
        $this->entity->setValue($script, $entity);
        $this->state->fill($script, $state);
        $method = $this->methods[$name];
        $columns = null;
        if ($name === 'system') {
            $columns = $arguments[1] = new Columns(...$arguments[1]);
        } elseif ($name === 'on_events') {
            $arguments[0] = array_map(self::event(...), $arguments[0]);
        } elseif ($arguments === [null] && $method->getNumberOfRequiredParameters() === 0) {
            $arguments = []; // A timer that was given nothing.
        }
        try {
            if ($method->invokeArgs($script, $arguments) instanceof \Generator) {
                throw self::suspension($method);
            }
        } finally {
            $columns?->release();
        }
        return $this->state->encode($script);
    }

    /** @param array<string, mixed> $fields */
    private static function event(array $fields): Event
    {
        $class = "Orrery\\Events\\{$fields['type']}";
        unset($fields['type']);
        return $class::fromValues($fields);
    }

    /**
     * @param list<string> $classes
     * @return \ReflectionClass<Script>
     */
    private static function scriptClass(array $classes): \ReflectionClass
    {
        $found = array_filter(
            $classes,
            static fn(string $one): bool => is_subclass_of($one, Script::class) && !new \ReflectionClass($one)->isAbstract(),
        );
        return match (count($found)) {
            1 => new \ReflectionClass(reset($found)),
            0 => throw new EngineError('it has no script class', 'Define a class that extends Orrery\Script.'),
            default => throw new EngineError(
                'it has several script classes: ' . implode(' and ', $found),
                'Give each its own file.',
            ),
        };
    }

    private function check(\ReflectionMethod $method): void
    {
        $plain = strtolower(str_replace('_', '', $method->name));
        $plain = $plain === 'onevent' && !$this->class->hasMethod('onEvents') ? 'onevents' : $plain;
        $meant = array_find_key(self::CALLBACKS, static fn(array $_, string $name): bool => strtolower($name) === $plain);
        if ($meant === null || str_starts_with($method->name, '_')) {
            return;
        }
        if ($meant !== $method->name) {
            throw SourceError::at($method, "$method->name is not a callback", "Did you mean '$meant'?");
        }
        if ($method->isGenerator()) {
            throw self::suspension($method);
        }
        if ($method->getNumberOfRequiredParameters() > count(self::CALLBACKS[$meant])) {
            $given = implode(', ', self::CALLBACKS[$meant]);
            throw SourceError::at($method, "$meant has too many parameters", "Write $meant($given).");
        }
    }

    private static function suspension(\ReflectionMethod $method): SourceError
    {
        return SourceError::at(
            $method,
            "$method->name is a generator, and would outlive its call",
            'Wait with $this->after(), or count in state.',
        );
    }
}
