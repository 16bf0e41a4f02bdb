<?php

declare(strict_types=1);

namespace Orrery\Internal;

use Orrery\EngineError;

/** What the engine is told when a script fails. A stack has only the frames in the project's files. */
final readonly class Reports
{
    private const int MOST_FRAMES = 32;

    /** @param string $root The folder of the project's files, with a slash behind it. */
    public function __construct(private string $root) {}

    public function thrown(\Throwable $error): string
    {
        $plain = $error instanceof EngineError || $error instanceof \ErrorException;
        return $this->failure([
            'message' => ($plain ? '' : $error::class . ': ') . $error->getMessage(),
            'hint' => $error instanceof EngineError ? $error->hint : self::hint($error->getMessage()),
            'stack' => $this->stack($error->getFile(), $error->getLine(), $error->getTrace()),
        ]);
    }

    /**
     * PHP cannot go on after one of these, or after `exit`, for which there is none.
     *
     * @param ?array{message: string, file: string, line: int} $error
     */
    public function fatal(?array $error): string
    {
        return $this->failure([
            'code' => str_starts_with($error['message'] ?? '', 'Allowed memory size') ? 'out_of_memory' : 'script_error',
            'message' => $error['message'] ?? 'a script cannot exit',
            'hint' => $error === null ? 'Return from the callback instead.' : '',
            'stack' => $error === null ? [] : $this->stack($error['file'], $error['line'], []),
            'fatal' => true,
        ]);
    }

    /** The engine takes only UTF-8. */
    public static function printable(string $text): string
    {
        return preg_match('//u', $text) === 1 ? $text : preg_replace('/[\x80-\xff]/', '?', $text);
    }

    private static function hint(string $message): string
    {
        return preg_match('/readonly property Orrery.(Vec\d|Quat|Color|Matrix)::/', $message) === 1
            ? 'Assign a new one: $transform->position = $transform->position->add(new Vec3(1, 0, 0)).'
            : '';
    }

    /** @param array<string, mixed> $error */
    private function failure(array $error): string
    {
        // A type error says who called, as the stack does.
        $message = preg_replace('/, called in .* on line \d+$/', '', $error['message']);
        $error['message'] = self::printable(str_replace($this->root, '', $message));
        $error['hint'] = self::printable($error['hint']);
        return pack('CVC', Tag::LIST, 2, Tag::FALSE) . Encoder::map($error, 'the error');
    }

    /**
     * @param list<array<string, mixed>> $trace Each step has a function, and where that was called.
     * @return list<array{string, int, string}>
     */
    private function stack(string $file, int $line, array $trace): array
    {
        $frames = [];
        foreach ([...array_slice($trace, 0, self::MOST_FRAMES), []] as $step) {
            if (str_starts_with($file, $this->root)) {
                $function = $step['function'] ?? '';
                $function = str_starts_with($function, '{closure') ? '{closure}' : $function;
                $frames[] = [substr($file, strlen($this->root)), $line, self::printable($function)];
            }
            [$file, $line] = [$step['file'] ?? '', $step['line'] ?? 0];
        }
        return $frames;
    }
}
