<?php

declare(strict_types=1);

namespace Orrery;

/** Whatever the engine, or this library, refuses. */
class EngineError extends \RuntimeException
{
    /**
     * @param string $hint How to fix it.
     * @param string $code A stable name, such as "unknown_field", which getCode() gives.
     */
    public function __construct(string $message, public readonly string $hint = '', string $code = 'script_error')
    {
        parent::__construct($message);
        $this->code = $code;
    }
}
