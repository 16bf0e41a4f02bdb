<?php

declare(strict_types=1);

// Reads the files that are named, and runs none. It reports as a C compiler would.

use Orrery\Internal\{SourceError, Survey};

require __DIR__ . '/autoload.php';

// Some distributions build it as a module.
extension_loaded('tokenizer') || dl('tokenizer');

try {
    $survey = new Survey();
    array_map($survey->read(...), array_slice($argv, 1));
    file_put_contents(Survey::CLASS_MAP, serialize($survey->classes));
} catch (SourceError $error) {
    echo "{$error->getFile()}:{$error->getLine()}: error: {$error->getMessage()}\n{$error->hint}\n";
    exit(1);
}
