using System;

public static class Helper
{
    public static int Twice(int number) => number * 2; // the factor

    public static void Fail()
    {
        throw new InvalidOperationException("as planned"); // the fault
    }
}
