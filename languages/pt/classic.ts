export default {
  shutdown: "O servidor está parando.",
  fault: "Uma falha no servidor encerra esta conexão.",
  room_closed: "A sala fechou.",
};
