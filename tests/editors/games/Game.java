public class Game {
    // O is the start, and W the way out.
    static String[][] maze = {
        {"O", "X", "_", "X", "X"},
        {"_", "X", "_", "X", "W"},
        {"_", "_", "_", "X"},
        {"X", "X", "_", "_", "_"},
        {"_", "_", "_", "X", "X"},
    };

    public static void main(String[] args) {
        System.out.println(maze.length);
    }
}
