<?php

declare(strict_types=1);

namespace Orrery;

use Orrery\Internal\{Bridge, Record};

/** A handle, which is safe to keep in state. `new Entity()` is none, and is never alive. */
final class Entity implements \Stringable
{
    /** 0 for none. It can be an array's key within a callback; in state, use a Map. */
    public private(set) int $handle = 0;
    private int $world = 0;

    public bool $alive { get => Bridge::ask('entity.alive', $this); }
    public string $name { get => Bridge::ask('entity.name', $this); }
    public ?Entity $parent { get => Bridge::ask('entity.parent', $this); }
    /** @var list<Entity> */
    public array $children { get => Bridge::ask('entity.children', $this); }
    public Vec3 $worldPosition { get => Bridge::ask('entity.world_position', $this); }

    /** Removes it and its children, once this callback has returned. */
    public function despawn(): void
    {
        Bridge::ask('entity.despawn', $this);
    }

    /** Moves it, and the view does not blend from where it was. */
    public function teleport(Vec3 $position): void
    {
        Bridge::ask('entity.teleport', $this, $position);
    }

    /**
     * The component. If the entity lacks it, using a field is an error.
     *
     * @template T of Component
     * @param class-string<T> $component
     * @return T
     */
    public function get(string $component): Component
    {
        return Record::component($component)::viewOf($this);
    }

    /** @param class-string<Component> $component */
    public function has(string $component): bool
    {
        return Bridge::ask('component.has', $this, Record::component($component)::_NAME);
    }

    /**
     * Adds one, as in `add(new Mover(speed: 2))`, or merges the fields into the one that it has.
     *
     * @template T of Component
     * @param T $component
     * @return T
     */
    public function add(Component $component): Component
    {
        Bridge::ask('component.add', $this, $component::_NAME, $component);
        return $component::viewOf($this);
    }

    /** @param class-string<Component> $component */
    public function remove(string $component): void
    {
        Bridge::ask('component.remove', $this, Record::component($component)::_NAME);
    }

    /** Use this or `==`, since one entity may have many objects. */
    public function equals(?self $other): bool
    {
        return $this->handle === $other?->handle;
    }

    public function __toString(): string
    {
        return sprintf('Entity(%uv%u)', $this->handle & 0xFFFFFFFF, $this->handle >> 32 & 0xFFFFFFFF);
    }

    /** @internal */
    public static function fromHandle(int $handle): self
    {
        $entity = new self();
        $entity->handle = $handle;
        $entity->world = $handle === 0 ? 0 : Bridge::$world;
        return $entity;
    }

    /** @internal */
    public function checkedHandle(): int
    {
        if ($this->world !== Bridge::$world && $this->handle !== 0) {
            Bridge::ask('entity.foreign', self::fromHandle($this->handle));
        }
        return $this->handle;
    }
}
