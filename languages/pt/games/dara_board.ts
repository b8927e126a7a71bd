export default {
  "ask.place": "Coloque uma peça numa casa marcada.",
  "ask.move": "Escolha uma peça com anel para mover.",
  "ask.target": "Escolha o destino. A estrela forma uma trinca.",
  "ask.capture": "Trinca! Escolha uma peça riscada para capturar.",
  waiting: "Esperando {name}…",
  "can.place": "pode colocar aqui",
  "can.move": "pode mover",
  "can.target": "pode mover para cá",
  "can.capture": "pode ser capturada",
  selected: "selecionada",
  makes_trio: "forma uma trinca",
  last_move: "último lance",
};
