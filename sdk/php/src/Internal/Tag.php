<?php

declare(strict_types=1);

namespace Orrery\Internal;

/** The first byte of a value on the wire. The format is in sdk/README.md. */
final class Tag
{
    public const int NULL = 0;
    public const int FALSE = 1;
    public const int TRUE = 2;
    public const int INTEGER = 3;
    public const int UNSIGNED = 4;
    public const int FLOAT = 5;
    public const int STRING = 6;
    public const int BYTES = 7;
    public const int VEC2 = 8;
    public const int VEC3 = 9;
    public const int VEC4 = 10;
    public const int QUAT = 11;
    public const int COLOR = 12;
    public const int MATRIX = 13;
    public const int ENTITY = 14;
    public const int ASSET = 15;
    public const int LIST = 16;
    public const int MAP = 17;
}
