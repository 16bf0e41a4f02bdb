<?php

declare(strict_types=1);

use Orrery\Components\{MeshRenderer, Star, Text, Transform};
use Orrery\Events\Message;
use Orrery\{Color, Columns, Entity, Event, Math, Random, Script, Vec3, World};

/** Drops stars, moves them all as one system, and keeps the score. */
final class Sky extends Script
{
    public const QUERY = ['write' => [Transform::POSITION], 'read' => [Star::SPEED, Star::BOARD]];

    public function __construct(
        public int $board = 0,
        public string $title = '',
        public Color $tint = new Color(1, 1, 1),
        public Entity $label = new Entity(),
        public int $score = 0,
    ) {}

    public function onCreate(): void
    {
        $this->showScore();
        $this->after(0.1, $this->dropStar(...));
    }

    public function system(float $dt, Columns $columns): void
    {
        $position = $columns->get(Transform::POSITION);
        $speed = $columns->get(Star::SPEED);
        foreach ($columns->get(Star::BOARD) as $i => $board) {
            if ($board === $this->board) {
                [$x, $y] = [3 * $i, 3 * $i + 1];
                $position[$x] = Rules::inside($position[$x] + Math::sin($position[$y] * 2) * $dt);
                $position[$y] -= $speed[$i] * $dt;
            }
        }
        $columns->set(Transform::POSITION, $position);
    }

    /** @param list<Event> $events */
    public function onEvents(array $events): void
    {
        foreach ($events as $event) {
            if ($event instanceof Message && $event->name === 'caught' && $event->data == $this->board) {
                $this->score++;
                $this->showScore();
            }
        }
    }

    private function dropStar(): void
    {
        $stream = "board $this->board";
        $x = (Random::number($stream) * 2 - 1) * Rules::HALF_WIDTH;
        $speed = 2 + Random::number($stream) * 1.5;
        World::spawn(parent: $this->entity, components: [
            new Transform(position: new Vec3($x, Rules::TOP, 0), scale: new Vec3(0.35, 0.35, 0.35)),
            new MeshRenderer(mesh: 'builtin:sphere', color: $this->tint),
            new Star(speed: $speed, board: $this->board),
        ]);
        $this->after(0.5, $this->dropStar(...));
    }

    private function showScore(): void
    {
        $this->label->get(Text::class)->text = "$this->title\n$this->score";
    }
}
