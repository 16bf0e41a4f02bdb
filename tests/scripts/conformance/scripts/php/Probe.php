<?php

declare(strict_types=1);

use Orrery\Components\{Kinds, Mover, Transform};
use Orrery\Enums\KindsMood;
use Orrery\{Asset, Bytes, Color, EngineError, Entity, Matrix, Quat, Script, UInt64, Vec2, Vec3, Vec4};
use Orrery\{Assets, Commands, Input, Log, Math, Physics, Random, World};

/** Does what `test` names, and leaves what it saw in `result`. */
final class Probe extends Script
{
    public string $test = '';
    public mixed $given = 0;
    public mixed $result = 0;

    public function __construct(public Entity $target = new Entity()) {}

    public function fixedUpdate(): void
    {
        $this->result = $this->{'try' . str_replace('_', '', $this->test)}();
    }

    private function tryEcho(): mixed
    {
        [$given, $this->given] = [$this->given, 0];
        return $given;
    }

    private function tryValues(): array
    {
        return [
            true, -7, UInt64::parse('18446744073709551615'), 0.1, INF, 'né', new Bytes("\0\xff"),
            new Vec2(1, 2), new Vec3(1, 2, 3), new Vec4(1, 2, 3, 4), new Quat(0, 0, 0, 1), new Color(1, 0.5, 0),
            Matrix::fromParts(new Vec3(1, 2, 3), new Quat(), new Vec3(2, 2, 2)),
            $this->entity, new Asset('assets/notes.txt'), ['b' => [1, 2], 'a' => 'x'], Helper::twice(21),
        ];
    }

    private function tryFields(): array
    {
        $kinds = $this->entity->get(Kinds::class);
        $before = [$kinds->ratio, $kinds->label, $kinds->place, $kinds->mood === KindsMood::Calm, $kinds->other === null];
        $kinds->flag = true;
        $kinds->count += 5;
        $kinds->wide = -1234567890123;
        $kinds->mask = UInt64::parse('9223372036854775809');
        $kinds->ratio = 0.25;
        $kinds->exact = 0.1;
        $kinds->label .= 'e';
        $kinds->data = new Bytes("\1\2");
        $kinds->flat = new Vec2(4, 5);
        $kinds->place = $kinds->place->mul(2);
        $kinds->turn = new Quat(0, 2, 0, 0);
        $kinds->tint = new Color(0, 1, 0, 0.5);
        $kinds->frame = new Matrix(origin: new Vec3(7, 8, 9));
        $kinds->other = $this->entity;
        $kinds->file = new Asset('assets/notes.txt');
        $kinds->mood = KindsMood::VeryCross;
        $kinds->path = [new Vec3(1, 0, 0), new Vec3(0, 1, 0)];
        $kinds->extra = ['deep' => 3];
        return [$before, [
            $kinds->flag, $kinds->count, $kinds->wide, $kinds->mask, $kinds->ratio, $kinds->exact, $kinds->label,
            $kinds->data, $kinds->flat, $kinds->place, $kinds->turn, $kinds->tint, $kinds->frame, $kinds->other,
            $kinds->file, $kinds->mood === KindsMood::VeryCross, $kinds->path, $kinds->extra,
        ]];
    }

    private function tryEntities(): array
    {
        $transform = $this->entity->get(Transform::class);
        $transform->position = new Vec3(10, 0, 0);
        $child = World::spawn(
            name: 'Child',
            parent: $this->entity,
            components: [new Transform(position: new Vec3(0, 1, 0))],
        );
        $seen = [$child->name, $child->parent == $this->entity, count($this->entity->children), $child->worldPosition];
        $transform->position = new Vec3(20, 0, 0);
        $seen[] = $child->worldPosition;
        $seen[] = $child->has(Mover::class);
        $seen[] = $child->add(new Mover(velocity: new Vec3(0, 0, 3)))->velocity;
        $seen[] = count(World::with(Mover::class, Transform::class));
        $child->remove(Mover::class);
        $seen[] = $child->has(Mover::class);
        $child->teleport(new Vec3(0, 5, 0));
        $seen[] = $child->get(Transform::class)->position;
        $seen[] = $child->equals(World::find('Child'));
        $seen[] = World::find('Nobody') === null;
        $this->target->despawn();
        return [...$seen, $this->target->alive];
    }

    private function tryServices(): array
    {
        $hit = Physics::raycast(new Vec3(0, 9, 0), new Vec3(0, -1, 0));
        Log::info('from the probe');
        return [
            Input::vector('move'), Input::pressed('jump'), $hit->name, $hit->point, $hit->distance,
            Physics::raycast(new Vec3(0, 9, 0), new Vec3(0, 1, 0)) === null, World::tick(), World::time(),
            Random::number('dice'), Random::integer(1, 1000, 'dice'), Assets::text('assets/notes.txt'),
            Commands\Entity::get(entity: $this->entity)['name'],
        ];
    }

    private function tryMaths(): array
    {
        [$a, $b] = [new Vec3(0.1, 0.2, 0.3), new Vec3(-1.7, 2.9, 0.6)];
        [$p, $q] = [Quat::euler(0.3, 0.5, 0.7), Quat::axisAngle($b, 1.1)];
        $m = Matrix::fromParts($a, $p, new Vec3(1, 2, 3));
        return [
            Math::sin(0.7), Math::cos(0.7), Math::tan(0.7), Math::asin(0.7), Math::acos(0.7), Math::exp(0.7),
            Math::log(0.7), Math::atan2(0.7, -0.2), Math::pow(0.7, 1.3),
            $a->add($b), $a->sub($b), $a->mul($b), $a->mul(0.7), $a->div(0.7), $a->negated(), $a->dot($b),
            $a->cross($b), $b->length(), $b->normalized(), $a->lerp($b, 0.3), new Vec2(0.1, 0.7)->normalized(),
            $p->mul($q), $p->rotate($b), $p->inverse(), $p->lerp($q, 0.3), Quat::lookAlong($b),
            $m->point($b), $m->mul($m), $m->inverse(),
        ];
    }

    /** Each of many adds to one counter, and sees what those before it wrote. */
    private function tryTurns(): int
    {
        $kinds = $this->target->get(Kinds::class);
        $kinds->count++;
        return $kinds->count;
    }

    private function tryCaught(): array
    {
        $kinds = $this->entity->get(Kinds::class);
        try {
            $kinds->count = 1001;
            return [true];
        } catch (EngineError $error) {
            return [false, str_contains($error->getMessage(), 'at most 1000'), $kinds->count];
        }
    }

    private function tryRaise(): void
    {
        Helper::fail(); // the caller
    }

    private function tryStale(): Vec3
    {
        return $this->target->get(Transform::class)->position; // the stale read
    }

    private function tryNotANumber(): float
    {
        return Math::log(-1);
    }

    private function trySpin(): never
    {
        while (true) {
        }
    }

    private function tryHog(): never
    {
        for ($kept = [];;) {
            $kept[] = str_repeat('x', 1_000_000) . count($kept);
        }
    }
}
