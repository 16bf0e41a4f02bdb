<?php

declare(strict_types=1);

namespace Orrery\Internal;

/** The arithmetic of vectors and colours, which rounds to 32 bits after each operation. */
abstract readonly class Vector extends Floats
{
    /** @param static $other */
    public function add(self $other): static
    {
        return $this->combine($other, static fn(float $a, float $b): float => $a + $b);
    }

    /** @param static $other */
    public function sub(self $other): static
    {
        return $this->combine($other, static fn(float $a, float $b): float => $a - $b);
    }

    /** @param static|float $other */
    public function mul(self|float $other): static
    {
        return $this->combine($other, static fn(float $a, float $b): float => $a * $b);
    }

    /** @param static|float $other */
    public function div(self|float $other): static
    {
        return $this->combine($other, static fn(float $a, float $b): float => $a / $b);
    }

    public function negated(): static
    {
        return $this->mul(-1.0);
    }

    /** @param static $other */
    public function dot(self $other): float
    {
        $products = $this->mul($other)->toArray();
        $sum = array_shift($products);
        foreach ($products as $product) {
            $sum = single($sum + $product);
        }
        return $sum;
    }

    public function length(): float
    {
        return single(sqrt($this->dot($this)));
    }

    /** Of length 1, unless its length is 0. */
    public function normalized(): static
    {
        $length = $this->length();
        return $length > 0 ? $this->div($length) : $this;
    }

    /** @param static $other */
    public function lerp(self $other, float $fraction): static
    {
        return single($fraction) >= 1 ? $other : $this->add($other->sub($this)->mul($fraction));
    }

    private function combine(self|float $other, \Closure $operation): static
    {
        $left = $this->toArray();
        $right = is_float($other) ? array_fill(0, count($left), single($other)) : $other->toArray();
        if (count($left) !== count($right)) {
            throw new \TypeError('expected ' . static::class . ', and got ' . $other::class);
        }
        return new static(...array_map($operation, $left, $right));
    }
}
