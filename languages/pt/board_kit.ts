export default {
  "kit.you": "você",
  "kit.time_left": "Tempo restante",
  "kit.ranking": "Classificação",
  "kit.on_turn": "na vez",
  "kit.out": "saiu",
  "kit.empty": "vazia",
  "kit.move": "Andar",
  "kit.up": "para cima",
  "kit.down": "para baixo",
  "kit.left": "para a esquerda",
  "kit.right": "para a direita",
};
