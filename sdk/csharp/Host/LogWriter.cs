using System.IO;
using System.Text;

namespace Orrery;

/// <summary>Takes what is written to the console to the engine's log, a line at a time.</summary>
internal sealed class LogWriter(string function) : TextWriter
{
    private readonly StringBuilder line = new();

    /// <summary>There is no log while a script is being loaded.</summary>
    public static bool Enabled { get; set; }

    public override Encoding Encoding => Encoding.UTF8;

    public override void Write(char value)
    {
        if (!Enabled || !Bridge.OnHostThread)
        {
            return;
        }
        if (value == '\n')
        {
            Send();
        }
        else
        {
            line.Append(value);
        }
    }

    /// <summary>Sends a line that was left without an end.</summary>
    public void Finish()
    {
        if (line.Length > 0)
        {
            Send();
        }
    }

    private void Send()
    {
        var text = line.ToString();
        line.Clear();
        Bridge.Ask(function, text);
    }
}
