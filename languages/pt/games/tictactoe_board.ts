export default { wins: "Rodadas vencidas" };
