export default { wins: "获胜局数" };
