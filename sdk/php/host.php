<?php

declare(strict_types=1);

// Runs a project's scripts. It starts in their folder, and is given the path of the bridge.

require __DIR__ . '/autoload.php';

Orrery\Internal\connect($argv[1]);
new Orrery\Internal\Host()->serve();
