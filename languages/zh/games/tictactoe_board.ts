export default { "wish.symbol": "你的符号", wins: "获胜局数" };
