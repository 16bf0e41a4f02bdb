<?php

declare(strict_types=1);

namespace Orrery\Internal;

/** Reads a project's files without running them, to list their classes and refuse hidden state. */
final class Survey
{
    /** Where a build keeps `$classes`. */
    public const string CLASS_MAP = '.classes';

    /** What may stand between `static` and a variable. */
    private const array MODIFIERS_AND_TYPES = [
        T_PUBLIC, T_PROTECTED, T_PRIVATE, T_PUBLIC_SET, T_PROTECTED_SET, T_PRIVATE_SET, T_FINAL, T_READONLY,
        T_STRING, T_NAME_QUALIFIED, T_NAME_FULLY_QUALIFIED, T_NAME_RELATIVE, T_ARRAY, '?', '|', '&', '(', ')',
    ];

    /** @var array<string, string> The file of each class, by its name in small letters. */
    public private(set) array $classes = [];

    public function read(string $path): void
    {
        $all = \PhpToken::tokenize(file_get_contents($path), TOKEN_PARSE);
        $tokens = array_values(array_filter($all, static fn(\PhpToken $token): bool => !$token->isIgnorable()));
        $namespace = '';
        foreach ($tokens as $at => $token) {
            $next = $tokens[$at + 1] ?? null;
            if ($token->is(T_NAMESPACE)) {
                $namespace = $next->is('{') ? '' : "$next->text\\";
            } elseif ($token->is([T_CLASS, T_INTERFACE, T_TRAIT, T_ENUM]) && $next->is(T_STRING)) {
                $this->add($namespace . $next->text, $path, $token->line);
            } elseif (($hidden = self::hiddenState($tokens, $at)) !== null) {
                throw new SourceError(
                    $path,
                    $token->line,
                    "this keeps hidden state in $hidden",
                    'Make it a plain property of the script, which is saved, forked and rewound with the world.',
                );
            }
        }
    }

    private function add(string $class, string $path, int $line): void
    {
        $first = $this->classes[strtolower($class)] ??= $path;
        if ($first !== $path) {
            throw new SourceError($path, $line, "$class is declared in $first too", 'Put one of them in a namespace.');
        }
    }

    /** @param list<\PhpToken> $tokens */
    private static function hiddenState(array $tokens, int $at): ?string
    {
        $token = $tokens[$at];
        if ($token->is(T_GLOBAL)) {
            return "the global {$tokens[$at + 1]->text}";
        }
        if ($token->is(T_VARIABLE) && $token->text === '$GLOBALS') {
            return '$GLOBALS';
        }
        if (!$token->is(T_STATIC) || ($tokens[$at - 1] ?? null)?->is([T_NEW, T_INSTANCEOF])) {
            return null;
        }
        do {
            $next = $tokens[++$at] ?? null;
        } while ($next?->is(self::MODIFIERS_AND_TYPES));
        return $next?->is(T_VARIABLE) ? "the static $next->text" : null;
    }
}
