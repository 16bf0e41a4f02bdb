<?php

declare(strict_types=1);

namespace Orrery;

/** Binary data. A plain string is text, and must be UTF-8. */
final readonly class Bytes
{
    public function __construct(public string $data = '') {}
}
