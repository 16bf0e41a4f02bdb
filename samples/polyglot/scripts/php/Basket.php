<?php

declare(strict_types=1);

use Orrery\Components\{Star, Transform};
use Orrery\{Input, Math, Quat, Script, Vec3, World};

/** Catches stars. It chases the lowest one until the player takes over. */
final class Basket extends Script
{
    public float $speed = 3.0;
    public bool $steered = false;

    public function fixedUpdate(float $dt): void
    {
        $transform = $this->entity->get(Transform::class);
        $position = $transform->position;
        $goal = $this->catchStars($position);
        $push = Input::vector('move')->x;
        $this->steered = $this->steered || $push != 0;
        if (!$this->steered) {
            $push = Math::clamp(($goal - $position->x) * 4, -1, 1);
        }
        $transform->position = new Vec3(Rules::inside($position->x + $push * $this->speed * $dt), 0, 0);
        $transform->rotation = $transform->rotation->lerp(Quat::euler(0, 0, $push * -0.3), 0.2);
    }

    /** Gives the x of the lowest star that is still to catch. */
    private function catchStars(Vec3 $position): float
    {
        [$goal, $lowest] = [$position->x, Rules::TOP];
        foreach ($this->entity->parent->children as $star) {
            if (!$star->has(Star::class)) {
                continue;
            }
            $at = $star->get(Transform::class)->position;
            if ($at->sub($position)->length() < Rules::REACH) {
                World::send('caught', $star->get(Star::class)->board);
                $star->despawn();
            } elseif ($at->y < -0.5) {
                $star->despawn();
            } elseif ($at->y > 0 && $at->y < $lowest) {
                [$goal, $lowest] = [$at->x, $at->y];
            }
        }
        return $goal;
    }
}
