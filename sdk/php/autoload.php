<?php

declare(strict_types=1);

spl_autoload_register(static function (string $class): void {
    $path = __DIR__ . '/src' . strtr(substr($class, strlen('Orrery')), '\\', '/') . '.php';
    if (str_starts_with($class, 'Orrery\\') && is_file($path)) {
        require $path;
    }
});
