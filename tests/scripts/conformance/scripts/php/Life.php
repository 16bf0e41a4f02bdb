<?php

declare(strict_types=1);

use Orrery\Components\Transform;
use Orrery\Events\{Message, TriggerEntered};
use Orrery\{Draw, Entity, Script, Vec2, Vec3, World};

/** Keeps a trace of its callbacks, and passes each "ball" on to `next` with one added. */
final class Life extends Script
{
    public string $trace = '';
    public bool $cheat = false;

    public function __construct(public Entity $next = new Entity()) {}

    public function onCreate(): void
    {
        $this->note('create');
        $this->after(0.05, $this->ringBell(...), 'ding');
    }

    public function onEvents(array $events): void
    {
        foreach ($events as $event) {
            if ($event instanceof Message && $event->name === 'ball') {
                $this->note("ball$event->data");
                if ($this->next->alive) {
                    World::send('ball', $event->data + 1, $this->next);
                }
            } elseif ($event instanceof TriggerEntered) {
                $this->note($event->other->name);
            }
        }
    }

    public function onDestroy(): void
    {
        World::spawn(name: "Grave of {$this->entity->name}");
    }

    public function update(): void
    {
        Draw::text('alive', new Vec2(0.5, 0.5));
        if ($this->cheat) {
            $this->entity->get(Transform::class)->position = new Vec3(1, 1, 1);
        }
    }

    private function note(string $word): void
    {
        $this->trace .= "$word@" . World::tick() . ' ';
    }

    private function ringBell(string $word): void
    {
        $this->note($word);
    }
}
