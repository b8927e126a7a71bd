export default {
  name: "Batalha Naval",
  summary: "Até 50 jogadores caçam a mesma frota escondida.",
  rules: "Há uma frota escondida no tabuleiro, e todos atiram nela com um número limitado de " +
    "tiros. Os navios ficam na horizontal ou na vertical e podem se encostar. Todos veem todos " +
    "os tiros.\n" +
    "Só pontua o tiro que afunda o navio: o couraçado (5 casas) vale 50 pontos, o submarino (3) " +
    "35, o porta-aviões (3) 20 e o torpedeiro (2) 15. Você pode afundar um navio que outro " +
    "achou, e os outros podem afundar o seu.\n" +
    "Atire quando quiser. Numa sala com turnos, quem acerta atira de novo, e quem estoura o " +
    "tempo perde a vez e um tiro. Com sonar, um tiro na água diz a quantos passos, somando " +
    "linhas e colunas, está a casa de navio intacta mais próxima.\n" +
    "Vence quem tiver mais pontos quando a frota afundar ou acabarem os tiros ou o tempo.",
  moves: "Atire com linha e coluna a partir de 0, como 12 7. Veja com map ou map 12 7.",
  "option.size": "Linhas e colunas do tabuleiro",
  "option.shots": "Tiros por jogador",
  "option.fleet": "Frota: full tem 21 navios, small tem 18",
  "option.turns": "Em turnos; quem acerta atira de novo",
  "option.sonar": "Um tiro na água diz a distância até o navio mais próximo",
  "option.timeLimitMs": "Limite de tempo",
  "preset.skirmish": "Tabuleiro de 20 por 20 com sonar, ideal para poucos jogadores",
  "preset.classic": "A frota pequena, em turnos",
  "reason.fleet_sunk": "a frota afundou",
  "reason.no_shots": "os tiros acabaram",
  "reason.time_limit": "o tempo acabou",
  "ship.battleship": "couraçado",
  "ship.submarine": "submarino",
  "ship.aircraft_carrier": "porta-aviões",
  "ship.torpedo_boat": "torpedeiro",
  fleet_does_not_fit: "As {cells} casas da frota não cabem num tabuleiro de tamanho {size}. " +
    "Use size {least} ou maior.",
  no_shots_left: "Seus tiros acabaram. Fique para ver o fim da partida.",
  off_board: "Isso fica fora do tabuleiro. Linhas e colunas vão de 0 a {last}.",
  already_shot: "Já atiraram em {row} {col}. Você não gastou o tiro: escolha outra casa.",
  miss: "{name} atira em {row} {col}: água.",
  echo: "{name} atira em {row} {col}: água. Sonar: distância {distance}.",
  hit: "{name} atira em {row} {col}: {ship} atingido!",
  sunk: "{name} atira em {row} {col}: {ship} afundado!",
  skipped: "{name} estourou o tempo e perde a vez e um tiro.",
  report: "Tiros dados: {fired}, restantes: {left}. Pontos: {score}. Você afundou: {sunk}.",
  none: "nada",
  comma: ", ",
  legend: "o água  X atingido  # afundado",
  "legend.sonar": "1-9 passos até um navio",
  "legend.ship": "S navio",
  "scope.overview": "Cada marca é um bloco de casas.",
  "hint.overview": "{shown} Digite map 12 7 para ver de perto.",
  "scope.part": "Uma parte do tabuleiro.",
  "hint.part": "{shown} Digite map para ver tudo.",
  afloat: "Restam: {ships}",
  own_status: "Pontos {score}, tiros {left}",
  time_left: "Tempo {time}",
  on_turn: "Vez: {name}",
  standing: "{name} {score} (tiros: {left})",
  standing_out: "{name} {score} (saiu)",

  "board.sea": "O mar, de {size} por {size} casas",
  "board.sea_help":
    "Arraste para mover; role ou use a pinça para ampliar. As setas miram (Shift: 10 " +
    "casas) e Enter atira.",
  "board.aimed": "Linha {row}, coluna {col}: {what}",
  "board.cell.unknown": "ainda sem tiro",
  "board.cell.miss": "água",
  "board.cell.hit": "atingido",
  "board.cell.sunk": "afundado",
  "board.cell.own": "tiro seu",
  "board.row": "Linha",
  "board.col": "Coluna",
  "board.fire": "Atirar",
  "board.zoom_in": "Ampliar",
  "board.zoom_out": "Reduzir",
  "board.zoom_fit": "Mostrar o mar inteiro",
  "board.own_shots": "Seus tiros",
  "board.shots_left": "restam {count}",
  "board.fleet": "Navios restantes",
  "board.points": "{points} pts",
  "board.afloat_count": "restam {afloat} de {count}",
  "board.own_sunk": "Você afundou: {ships}",
};
