<?php

declare(strict_types=1);

namespace Orrery;

/** A whole number from 2^63 up, which an int cannot hold. The engine gives smaller ones as ints. */
final readonly class UInt64 implements \Stringable
{
    /** @param int $bits The same 64 bits, as a signed number. */
    public function __construct(public int $bits) {}

    public static function parse(string $digits): self
    {
        // Neither half can overflow.
        [$high, $low] = [0, 0];
        $valid = $digits !== '' && strspn($digits, '0123456789') === strlen($digits);
        for ($i = 0; $valid && $i < strlen($digits); $i++) {
            $low = $low * 10 + (int) $digits[$i];
            $high = $high * 10 + ($low >> 32);
            $low &= 0xFFFFFFFF;
            $valid = $high <= 0xFFFFFFFF;
        }
        return $valid
            ? new self($high << 32 | $low)
            : throw new EngineError("'$digits' is no unsigned 64-bit number", 'Give digits, up to 2^64 - 1.');
    }

    public function __toString(): string
    {
        return sprintf('%u', $this->bits);
    }
}
