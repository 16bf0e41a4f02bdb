<?php

declare(strict_types=1);

namespace Orrery\Internal;

use Orrery\EngineError;

/** About a line that is not running. */
final class SourceError extends EngineError
{
    public function __construct(string $file, int $line, string $message, string $hint)
    {
        parent::__construct($message, $hint);
        $this->file = $file;
        $this->line = $line;
    }

    public static function at(\ReflectionClass|\ReflectionMethod $place, string $message, string $hint): self
    {
        return new self((string) $place->getFileName(), (int) $place->getStartLine(), $message, $hint);
    }
}
