<?php

declare(strict_types=1);

namespace Orrery\Internal;

use Orrery\Entity;

/** The process that runs a project's PHP scripts, one job at a time. */
final class Host
{
    private readonly string $root;
    private readonly Reports $reports;
    /** @var array<string, string> */
    private readonly array $classes;
    /** @var array<string, LoadedScript> */
    private array $scripts = [];
    /** What has been printed since the last whole line. */
    private string $begun = '';
    private bool $working = false;

    public function __construct()
    {
        $this->root = getcwd() . '/';
        $this->reports = new Reports($this->root);
        $this->classes = unserialize(file_get_contents(Survey::CLASS_MAP));
    }

    public function serve(): void
    {
        spl_autoload_register($this->autoload(...));
        set_error_handler($this->raise(...));
        register_shutdown_function($this->reportEnd(...));
        ini_set('display_errors', '0');
        ob_start($this->logLines(...), 1);
        $outcome = '';
        while (($job = next_job($outcome)) !== null) {
            $this->working = true;
            try {
                $outcome = pack('CVC', Tag::LIST, 2, Tag::TRUE) . $this->run(new Decoder($job, 5));
            } catch (\Throwable $error) {
                $outcome = $this->reports->thrown($error);
            }
            if ($this->begun !== '') {
                $this->logLines("\n");
            }
            $this->working = false;
        }
    }

    private function run(Decoder $job): string
    {
        [$kind, $path] = [$job->read(), $job->read()];
        $script = $this->scripts[$path] ??= $this->load($path);
        if ($kind === 'describe') {
            return Encoder::map($script->describe(), 'the script');
        }
        [$method, $handle] = [$job->read(), $job->read()->handle];
        // Before any other entity is made, since each remembers it.
        Bridge::$world = $job->read();
        return $script->invoke($method, Entity::fromHandle($handle), $job->read(), $job->read());
    }

    private function load(string $path): LoadedScript
    {
        self::include($this->root . $path);
        return new LoadedScript(array_keys($this->classes, $path, true));
    }

    private function autoload(string $class): void
    {
        if (($path = $this->classes[strtolower($class)] ?? null) !== null) {
            self::include($this->root . $path);
        }
    }

    /** The file sees no variable, and sets no global. */
    private static function include(): void
    {
        require_once func_get_arg(0);
    }

    /** A warning, such as that for an undefined variable, is an error. */
    private function raise(int $level, string $message, string $file, int $line): bool
    {
        if ((error_reporting() & $level) === 0) {
            return true;
        }
        if (($level & (E_DEPRECATED | E_USER_DEPRECATED)) === 0) {
            throw new \ErrorException($message, 0, $level, $file, $line);
        }
        Bridge::ask('log.warning', Reports::printable(str_replace($this->root, '', "$file:$line: $message")));
        return true;
    }

    private function logLines(string $text): string
    {
        $lines = explode("\n", $this->begun . $text);
        $this->begun = array_pop($lines);
        foreach ($this->working ? $lines : [] as $line) {
            Bridge::ask('log.info', Reports::printable($line));
        }
        return '';
    }

    private function reportEnd(): void
    {
        if ($this->working) {
            next_job($this->reports->fatal(error_get_last()));
        }
    }
}
