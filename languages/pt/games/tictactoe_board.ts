export default { "wish.symbol": "Seu símbolo", wins: "Rodadas vencidas" };
