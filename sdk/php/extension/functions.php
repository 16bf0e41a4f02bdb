<?php

declare(strict_types=1);

// The functions of orrery.c, for editors. Nothing loads this file.

namespace Orrery\Internal;

/** Loads the bridge. */
function connect(string $path): void {}

/** Hands in the last job's outcome, and waits. Null means that the host should exit. */
function next_job(string $outcome): ?string {}

function ask(string $request): string {}

function scalar(int $function, float $a, float $b): float {}

/** The nearest 32-bit float. */
function single(float $number): float {}

/** @return list<bool|int|float> */
function read_column(int $address, int $scalar, int $count): array {}

/**
 * Gives the first index whose value the column cannot hold, if there is one.
 *
 * @param list<bool|int|float> $values
 */
function write_column(int $address, int $scalar, array $values): ?int {}
