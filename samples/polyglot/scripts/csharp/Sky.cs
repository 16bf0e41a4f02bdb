using System.Collections.Generic;
using Orrery;

// Drops stars, moves them all as one system, and keeps the score.
public class Sky : Script
{
    public int Board;
    public string Title = "";
    public Color Tint = Color.White;
    public Entity Label;
    public int Score;

    public override Query Query => new()
    {
        Write = ["Transform.position"],
        Read = ["Star.speed", "Star.board"],
    };

    public override void OnCreate()
    {
        ShowScore();
        After(0.1, nameof(DropStar));
    }

    public override void RunSystem(double dt, Columns columns)
    {
        var position = columns.Write<Vec3>("Transform.position");
        var speed = columns.Read<float>("Star.speed");
        var board = columns.Read<int>("Star.board");
        for (var i = 0; i < columns.Count; i++)
        {
            if (board[i] == Board)
            {
                var (x, y, z) = position[i];
                var sway = Maths.Sin(y * 2) * dt;
                position[i] = new Vec3(Rules.Inside(x + sway), y - speed[i] * dt, z);
            }
        }
    }

    public override void OnEvents(IReadOnlyList<Event> events)
    {
        foreach (var happened in events)
        {
            if (happened is MessageEvent { Name: "caught", Data: long board } && board == Board)
            {
                Score++;
                ShowScore();
            }
        }
    }

    private void DropStar()
    {
        var stream = $"board {Board}";
        var x = (SeededRandom.Number(stream) * 2 - 1) * Rules.HalfWidth;
        var speed = 2 + SeededRandom.Number(stream) * 1.5;
        World.Spawn(parent: Entity, components: new()
        {
            ["Transform"] = new { position = new Vec3(x, Rules.Top, 0), scale = Vec3.One * 0.35 },
            ["MeshRenderer"] = new { mesh = "builtin:sphere", color = Tint },
            ["Star"] = new { speed, board = Board },
        });
        After(0.5, nameof(DropStar));
    }

    private void ShowScore() => Label.Text.Text = $"{Title}\n{Score}";
}
