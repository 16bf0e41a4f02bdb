<?php

declare(strict_types=1);

namespace Orrery;

/** Tell the kinds in Orrery\Events apart with `instanceof`. */
abstract class Event extends Internal\Record {}
