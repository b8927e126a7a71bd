export default {
  close: "Fechar",
  cancel: "Cancelar",
  board: "Tabuleiro",
  step: "Passo",
  step_of: "{step} de {steps}",
  play: "Reproduzir",
  pause: "Pausar",
  previous: "Passo anterior",
  next: "Próximo passo",
};
