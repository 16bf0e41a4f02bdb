<?php

declare(strict_types=1);

namespace Orrery\Internal;

use Orrery\EngineError;

/** About a part of a value. Each level that it passes puts its key before the message. */
final class NestedError extends EngineError
{
    public function below(mixed $key): self
    {
        return $this->within(is_string($key) ? ".$key" : '[' . (is_scalar($key) ? $key : get_debug_type($key)) . ']');
    }

    public function within(string $name): self
    {
        $this->message = $name . $this->message;
        return $this;
    }
}
